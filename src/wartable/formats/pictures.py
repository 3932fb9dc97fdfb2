"""Users' pictures. Each is decoded and encoded anew, so that nothing but its pixels is kept."""

import warnings
from base64 import b64encode
from io import BytesIO

from PIL import Image, ImageOps

from wartable.formats.words import need, say

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
MAX_PIXELS = 40_000_000
MAX_BYTES = 900_000


def opened(data: bytes, name: str = "the picture") -> Image.Image:
    """The first frame, upright; or raises `ValueError`."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=FORMATS)
        if image.width * image.height <= MAX_PIXELS:
            return ImageOps.exif_transpose(image)
    except Image.DecompressionBombError:
        pass
    except Exception:  # Pillow's decoders raise errors of many kinds at a damaged file
        raise ValueError(say("picture.damaged", name=name)) from None
    raise ValueError(say("picture.large", name=name, n=MAX_PIXELS // 10**6))


def picture(image: Image.Image, longest: int = 2400) -> str:
    """As a parcel holds it, shrunk to so many pixels a side and to `MAX_BYTES`."""
    need(image.width and image.height, "picture.empty")
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    while True:
        image.thumbnail((longest, longest))
        image.info.clear()
        image.save(file := BytesIO(), "WEBP", quality=82)
        if file.tell() <= MAX_BYTES:
            return f"data:image/webp;base64,{b64encode(file.getvalue()).decode()}"
        longest = max(image.size) * 3 // 4
