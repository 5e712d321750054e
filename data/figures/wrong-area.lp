sides(6).
coord(1,0,0).
coord(2,6,0).
coord(3,6,2).
coord(4,4,4).
coord(5,2,4).
coord(6,0,2).
