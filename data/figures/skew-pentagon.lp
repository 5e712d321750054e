sides(5).
coord(1,0,0).
coord(2,6,0).
coord(3,7,1).
coord(4,7,3).
coord(5,3,3).
