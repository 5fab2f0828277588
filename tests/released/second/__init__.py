"""What release 0.2.0 added to the promises of the first, on the same terms.

Everything in files/ was written by that release, and is never made again. The batches were then cut off in the middle
of a row. Each `table-` file is what the card table kept in a browser's local storage.
"""
