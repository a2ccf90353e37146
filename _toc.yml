format: jb-book
root: book/intro
parts:
  - caption: Counting
    chapters:
      - file: book/chapters/01_accuracy
        sections:
          - file: book/exercises/01_accuracy
      - file: book/appendix/data
