"""`prlib report`: from a file of predictions to a report. The website runs the same code.

read       table, joining, columns, values, roles,    what the files say, or a question
           actual, class_columns, outputs, doubts,
           rows, examples, pairing
evaluate   decision, results, groups, comparison      the numbers
write      verdict, document, page, charts, data      sentences, tables, and the JSON
"""
