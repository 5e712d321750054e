"""Drawing figures as picture files, in the ways that people do."""

import io

import shapely
from PIL import Image, ImageDraw


def on_page(shapes, size=500, margin=0.06):
    """The shapes scaled and moved to the middle of a square page, y up."""
    left, bottom, right, top = shapely.total_bounds(shapes)
    scale = size * (1 - 2 * margin) / max(right - left, top - bottom)
    middle = (left + right) / 2, (bottom + top) / 2
    return [
        shapely.transform(s, lambda points: (points - middle) * scale + size / 2) for s in shapes
    ]


def paint(shapes, size=500, colours=("black",), paper="white", smooth=3):
    """Shapes in page coordinates. `smooth` is the oversampling: 1 leaves the edges jagged."""
    image = Image.new("RGBA", (size * smooth, size * smooth), paper)
    pen = ImageDraw.Draw(image)
    for i, shape in enumerate(shapes):
        for part in sorted(shapely.get_parts(shape), key=lambda part: -part.envelope.area):
            for hole, ring in enumerate(shapely.get_rings(part)):
                points = [(x * smooth, (size - y) * smooth) for x, y in ring.coords]
                pen.polygon(points, paper if hole else colours[i % len(colours)])
    return image.reduce(smooth)


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    (image.convert("RGB") if kind == "JPEG" and image.mode == "RGBA" else image).save(
        file, kind, **options
    )
    return file.getvalue()
