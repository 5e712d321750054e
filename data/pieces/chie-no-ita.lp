% The Sei Shonagon Chie no Ita, scaled to area 16 and turned by 45 degrees to lie on the grid.
size_block(1, 4, 0,0, 3,3, 1,3, 0,2).     block_name(1, "isosceles trapezoid").
size_block(2, 4, 0,0, 2,2, 0,2, -1,1).    block_name(2, "right trapezoid").
size_block(3, 3, 0,0, 2,2, 0,2).          block_name(3, "large triangle").
size_block(4, 3, 0,0, 2,2, 0,2).          block_name(4, "large triangle").
size_block(5, 3, 0,0, 1,1, -1,1).         block_name(5, "small triangle").
size_block(6, 4, 0,0, 1,1, 0,2, -1,1).    block_name(6, "square").
size_block(7, 4, 0,0, 1,1, 1,3, 0,2).     block_name(7, "parallelogram").
