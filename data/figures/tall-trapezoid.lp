sides(4).
coord(1,0,0).
coord(2,6,0).
coord(3,2,4).
coord(4,0,4).
