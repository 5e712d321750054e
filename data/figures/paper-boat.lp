sides(7).
coord(1,2,0).
coord(2,6,0).
coord(3,8,2).
coord(4,6,2).
coord(5,4,4).
coord(6,2,2).
coord(7,0,2).
