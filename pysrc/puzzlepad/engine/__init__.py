"""The stress-test engine. It requests runs from a driver, and knows no puzzle and no language."""
