"""Write the results out, for the instructor, the students and the gradebook."""
