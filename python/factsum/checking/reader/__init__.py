"""The reader: which fact, if any, does each value of a text state as its present value?"""
