"""The passes that reduce a failing input, and the order on inputs that they all follow."""
