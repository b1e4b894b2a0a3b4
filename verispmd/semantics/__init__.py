"""What ops compute. Each op is written once, in primitives, and gives shapes, values and terms."""
