#!/usr/bin/env python
from federation.cli import main

if __name__ == "__main__":
    main()
