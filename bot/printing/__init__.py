"""PDFs, pictures and photos. Typst and Pillow keep the memory they take, so a child runs them.

Text reaches a template as JSON data and never as markup, so a name prints exactly as typed.
"""
