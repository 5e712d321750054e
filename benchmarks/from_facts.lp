% Tangram for clingo, straight from the sides, coord and size_block facts: the grounder does the
% geometry. Lengths are multiplied by 6, so that each cell has a whole-number point inside it.
#defined flip/0.

% A cell is quarter Q of the unit square at (X, Y).
point(0, 3, 1;  1, 1, 3;  2, 5, 3;  3, 3, 5).

% The figure: cells from which a ray to the right crosses an odd number of edges.
edge(X1, Y1, X2, Y2) :- coord(I, X1, Y1), coord(I \ N + 1, X2, Y2), sides(N).
rising(X1, Y1, X2, Y2) :- edge(X1, Y1, X2, Y2), Y1 < Y2.
rising(X2, Y2, X1, Y1) :- edge(X1, Y1, X2, Y2), Y1 > Y2.
crossing(Y, X1 + S * (Y - Y1), S) :- rising(X1, Y1, X2, Y2), Y = Y1..Y2-1, S = (X2-X1) / (Y2-Y1).
cell(X, Y, Q) :- X = 0..7, Y = 0..5, point(Q, PX, PY), N \ 2 = 1,
    N = #count { C, S : crossing(Y, C, S), 6*C + S*PY > 6*X + PX }.

% The blocks, one of each pair of twins, at each quarter turn that looks different.
copies(1, 2;  3, 1;  4, 2;  6, 1;  7, 1).
turns(1, 4;  3, 4;  4, 4;  6, 1;  7, 2).
side(B, (A,C,D,E;  D,E,F,G;  F,G,A,C)) :- size_block(B, 3, A,C, D,E, F,G), copies(B, _).
side(B, (A,C,D,E;  D,E,F,G;  F,G,H,I;  H,I,A,C)) :- size_block(B, 4, A,C, D,E, F,G, H,I).
inside((B,0), 6*X + PX, 6*Y + PY) :- copies(B, _), X = 0..3, Y = -1..2, point(_, PX, PY),
    (X2-X1) * (6*Y + PY - 6*Y1) > (Y2-Y1) * (6*X + PX - 6*X1) : side(B, (X1,Y1,X2,Y2)).
inside((B,T+1), -Y, X) :- inside((B,T), X, Y), turns(B, N), T + 1 < N.
inside((7,T+2), -X, Y) :- inside((7,T), X, Y), T < 2, flip.
pose(P) :- inside(P, _, _).

% Exact cover.
target(6*X + PX, 6*Y + PY) :- cell(X, Y, Q), point(Q, PX, PY).
fits(P, X, Y) :- pose(P), X = 0..8, Y = 0..6, target(6*X + DX, 6*Y + DY) : inside(P, DX, DY).
covers(P, X, Y, 6*X + DX, 6*Y + DY) :- fits(P, X, Y), inside(P, DX, DY).
N { put((B,T), X, Y) : fits((B,T), X, Y) } N :- copies(B, N).
:- target(CX, CY), not 1 { put(P, X, Y) : covers(P, X, Y, CX, CY) } 1.

#show put/3.
