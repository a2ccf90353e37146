"""`prlib report`: from a file of predictions to a report. The website runs the same code.

`table` holds the columns, `values` reads their cells, `columns` decides what is what,
`evaluation` computes, and `page` and `charts` draw.
"""
