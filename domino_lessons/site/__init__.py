"""The course as a static web site, with Python running in the visitor's browser."""
