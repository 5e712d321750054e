sides(3).
coord(1,0,0).
coord(2,8,0).
coord(3,4,4).
