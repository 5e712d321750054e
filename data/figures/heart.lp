sides(6).
coord(1,3,0).
coord(2,6,3).
coord(3,4,5).
coord(4,3,4).
coord(5,2,5).
coord(6,0,3).
