"""`python -m factsum`, which is also how torchrun starts it."""

from factsum.cli import main

if __name__ == "__main__":
    main()
