# From the bottom up: a folder uses only those above it in this list.
foreach(folder base sandbox languages task games formats judge store library accounts contest
    season similarity submissions cluster net play api cli)
  add_subdirectory(${folder})
endforeach()
