% The seven tans, total area 16: size_block(Block, Sides, X1,Y1, X2,Y2, ...), anchor first.
size_block(1, 3, 0,0, 4,0, 2,2).          block_name(1, "large triangle").
size_block(2, 3, 0,0, 4,0, 2,2).          block_name(2, "large triangle").
size_block(3, 3, 0,0, 2,0, 0,2).          block_name(3, "medium triangle").
size_block(4, 3, 0,0, 2,0, 1,1).          block_name(4, "small triangle").
size_block(5, 3, 0,0, 2,0, 1,1).          block_name(5, "small triangle").
size_block(6, 4, 0,0, 1,-1, 2,0, 1,1).    block_name(6, "square").
size_block(7, 4, 0,0, 1,1, 1,3, 0,2).     block_name(7, "parallelogram").
