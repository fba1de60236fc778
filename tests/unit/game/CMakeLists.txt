parley_tests(parley::game parley::tasks)
