"""What the first release with proofs and saved games wrote. The files in files/ are never made again.

Its two batches had a limit that left some losses without a proof, and were then cut off in the middle of a row.
The card table's stored games and links are tested in tests/web/.
"""
