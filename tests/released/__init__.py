"""What release 0.1.0 promised: the files that it wrote open, and programs written against its docs run.

Everything in files/ was written by that release, and is never made again. The batches were then cut off in the middle
of a row, and the `.terminal` files have lost their colours, as text copied from a screen does. These tests use only
public names and the `solve` command. They allow new keys and flags, and pin neither wording nor times.
"""
