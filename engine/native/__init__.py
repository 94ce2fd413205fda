"""The only code that touches cffi: one wrapper per header in csrc/.

Each wrapper owns its pointers and checks what C trusts. Every call releases the GIL.
"""
