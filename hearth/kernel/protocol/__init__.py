"""The types that programs and components are written against: components, contracts, ports, rules and refusals."""
