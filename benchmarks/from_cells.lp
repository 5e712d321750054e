% Tangram as exact cover, for clingo. The facts are the same cells and poses that our solver uses:
%   cell(C)            a cell of the figure
%   pose(S, P, Q)      shape S has a pose P, whose first cell is quarter Q of a square
%   offset(P, D)       pose P covers the cell D after its first
%   copies(S, N)       there are N pieces of shape S. Twins are one shape, so no picture comes twice.

fits(S, P, C) :- pose(S, P, Q), cell(C), C \ 4 = Q, cell(C + D) : offset(P, D).

N { put(P, C) : fits(S, P, C) } N :- copies(S, N).

:- cell(E), not 1 { put(P, E - D) : offset(P, D) } 1.

#show put/2.
