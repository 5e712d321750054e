sides(4).
coord(1,0,0).
coord(2,8,0).
coord(3,8,2).
coord(4,0,2).
