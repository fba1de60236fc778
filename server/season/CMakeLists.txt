parley_library(season USES contest)
