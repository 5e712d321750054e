"""Points, polygons, pieces and grid cells. Nothing here searches."""
