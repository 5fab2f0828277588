"""The files that release 0.1.0 wrote still open. The folders `second` and `third` have those of later releases.

Everything in files/ was written by that release, and is never made again. The batches were then cut off in the middle
of a row, and the `.terminal` files have lost their colours, as text copied from a screen does.
"""
