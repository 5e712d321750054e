sides(6).
coord(1,2,0).
coord(2,6,0).
coord(3,7,1).
coord(4,5,3).
coord(5,1,3).
coord(6,0,2).
