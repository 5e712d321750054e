sides(4).
coord(1,0,0).
coord(2,4,0).
coord(3,4,4).
coord(4,0,4).
