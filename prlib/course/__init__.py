"""Release and grade exercise notebooks. This knows notebooks, and nothing about metrics.

It has no public names: use the commands `prlib release` and `prlib grade`.

    a master       _master reads its markers, and _release makes the student's copy
    a run          _command, which calls the rest in this order:
    whose file     _files finds them, and _students groups them
    the class      _grading, a student at a time
    one notebook   _plan puts the _trusted checks among its cells, and _marking runs that plan
    one cell       _engine hands it to nbval; _kernel watches the process, which runs _inside
    the results    _output keeps the folder, with _table, _pages and _gradebook
"""
