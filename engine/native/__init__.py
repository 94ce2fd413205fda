"""The only code that touches cffi: the wrappers of the headers in csrc/.

Each wrapper owns its pointers and checks what C trusts. Every call releases the GIL.
"""
