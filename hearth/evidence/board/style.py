"""How the page looks, in the playground's colours."""

STYLE = """
:root {
  color-scheme: dark;
  --ground: #171412; --panel: #211d1a; --raised: #2e2924; --line: #433b34;
  --ink: #f3ebe0; --quiet: #b3a695; --ember: #f28b3d; --good: #9ccf7a; --bad: #ff9080; --partly: #e9c46a;
}
* { box-sizing: border-box; }
body {
  max-width: 1120px; margin: 0 auto; padding: clamp(16px, 4vw, 48px); overflow-wrap: anywhere;
  background: var(--ground); color: var(--ink); font: 15px/1.45 system-ui, sans-serif;
  font-variant-numeric: tabular-nums;
}
h1, h2, p, dl, dd, ol, ul, figure { margin: 0; padding: 0; }
h1 { font: 600 clamp(30px, 5vw, 42px)/1.15 Georgia, serif; }
h2 { margin: 40px 0 14px; padding-left: 12px; border-left: 4px solid var(--ember); font: 600 23px/1.2 Georgia, serif; }
small, dt, footer, header p, .provider, .titles { color: var(--quiet); }
small, dt, footer, .provider { font-size: 13px; }
header { display: flex; flex-wrap: wrap; align-items: end; justify-content: space-between; gap: 18px 40px; }
dl { display: flex; gap: 32px; }
dd { font-size: 26px; font-weight: 600; line-height: 1.15; }
footer { display: grid; gap: 6px; margin-top: 44px; padding-top: 18px; border-top: 1px solid var(--line); }
code { display: block; color: var(--ink); font: 12px/1.6 ui-monospace, monospace; }

.ranking { border: 1px solid var(--line); border-radius: 12px; background: var(--panel); }
ol, ul { list-style: none; }
h2 small { margin-left: 12px; font: 13px system-ui, sans-serif; }
h3 { margin: 26px 0 2px; font-size: 16px; }
.note { color: var(--quiet); font-size: 13px; }
.unranked { margin-top: 10px; border: 1px dashed var(--line); border-radius: 12px; color: var(--quiet); }
.unranked li:first-child { border: 0; }
li, .titles {
  display: grid; grid-template-columns: minmax(0, 5fr) 84px minmax(0, 4fr) 170px;
  align-items: center; gap: 4px 28px; padding: 13px 20px;
}
li { --mark: var(--quiet); border-top: 1px solid var(--line); }
li.model { --mark: var(--ember); }
.titles { padding-block: 10px; font-size: 11px; letter-spacing: .07em; text-transform: uppercase; }
.scale { display: grid; grid-template-columns: 1fr auto 1fr; }
.scale :last-child, .score, .proof { text-align: right; }
b.score { font-size: 20px; white-space: nowrap; }
.builder, summary { overflow: hidden; }
.builder .provider, .proof small { display: block; }
.name { margin-right: 8px; font-size: 16px; font-weight: 600; }
.chip, .seal { display: inline-block; padding: 1px 9px; border-radius: 11px; color: var(--quiet); font-size: 12px; }
.chip { margin-right: 6px; background: var(--raised); }
.chip.arm { background: #f28b3d26; color: #ffb57c; }
.seal { margin-bottom: 3px; border: 1px dashed; }
.seal.all { border: 1px solid; background: var(--good); color: #16230c; font-weight: 600; }
.seal.some { border-style: solid; color: var(--partly); }
.remark { grid-column: 1 / -1; }
.track {
  position: relative; height: 8px; margin: 9px 0 6px; border-radius: 4px;
  background: linear-gradient(var(--quiet) 0 0) center / 1px 100% no-repeat, var(--line);
}
.range, .point { position: absolute; background: var(--mark); }
.range { height: 100%; border-radius: 4px; opacity: .6; }
.point { top: -4px; width: 16px; height: 16px; margin-left: -8px; border: 2px solid var(--panel); border-radius: 50%; }

details { margin-top: 22px; }
summary { cursor: pointer; }
summary::marker { color: var(--quiet); }
summary .provider { margin-right: 6px; }
summary small { white-space: nowrap; }
.builds { display: grid; grid-template-columns: repeat(auto-fill, minmax(150px, 1fr)); gap: 10px; margin-top: 10px; }
figure { overflow: hidden; border: 1px solid var(--line); border-radius: 10px; background: var(--panel); }
img, .absent { display: grid; width: 100%; height: auto; aspect-ratio: 4 / 3; }
.absent { place-content: center; padding: 14px; background: var(--raised); color: var(--quiet); text-align: center; }
figcaption { padding: 7px 10px 9px; font-size: 13px; }
figcaption small { display: flex; flex-wrap: wrap; justify-content: space-between; font-size: 12px; }
.passed { color: var(--good); }
.failed { color: var(--bad); }
.partial { color: var(--partly); }

@media (max-width: 760px) {
  .titles { display: none; }
  li { grid-template-columns: minmax(0, 1fr) auto; gap: 6px 12px; padding: 14px 16px; }
  li:first-child { border: 0; }
  .interval, .proof { grid-column: 1 / -1; }
  .proof { display: flex; align-items: center; justify-content: space-between; }
  .builds { grid-template-columns: repeat(auto-fill, minmax(135px, 1fr)); }
}
"""
