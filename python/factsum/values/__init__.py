"""Numbers, quantities, dates and other typed values: parse, compare and respell them."""
