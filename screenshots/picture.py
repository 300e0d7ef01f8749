"""A terminal's screen as a picture. It needs the DejaVu Sans Mono font."""

from PIL import Image, ImageColor, ImageDraw, ImageFont

WIDE, TALL, MARGIN = 11, 22, 12
NAMES = ["black", "red", "green", "brown", "blue", "magenta", "cyan", "white"]
TANGO = (
    "2e3436 cc0000 4e9a06 c4a000 3465a4 75507b 06989a d3d7cf 555753 ef2929 8ae234 fce94f 729fcf ad7fa8 34e2e2 eeeeec"
)
SIXTEEN = dict(zip(NAMES + [f"bright{name}" for name in NAMES], TANGO.split(), strict=True)) | {
    "bfightmagenta": "ad7fa8"
}
SHADES = {"█": 1, "▓": 0.8, "▒": 0.55, "░": 0.22}
ARMS = {
    "─": "lr",
    "│": "ud",
    "┌": "rd",
    "┐": "ld",
    "└": "ur",
    "┘": "ul",
    "├": "udr",
    "┤": "udl",
    "┬": "lrd",
    "┴": "lru",
}


def mixed(ground, ink, share):
    return tuple(round(back + (fore - back) * share) for back, fore in zip(ground, ink, strict=True))


def picture(screen, light=False):
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 18) for weight in ("", "-Bold")]
    paper, default = ((255, 255, 255), (36, 41, 47)) if light else ((22, 24, 29), (222, 224, 228))
    image = Image.new("RGB", (screen.columns * WIDE + 2 * MARGIN, screen.lines * TALL + 2 * MARGIN), paper)
    pen = ImageDraw.Draw(image)
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell, x, y = screen.buffer[row][column], MARGIN + column * WIDE, MARGIN + row * TALL
            ink = default if cell.fg == "default" else ImageColor.getrgb(f"#{SIXTEEN.get(cell.fg, cell.fg)}")
            ink = mixed(paper, ink, 0.55) if cell.blink else ink
            ink, ground = (paper, ink) if cell.reverse else (ink, paper)
            right, bottom, across, down = x + WIDE - 1, y + TALL - 1, x + WIDE // 2, y + TALL // 2
            pen.rectangle((x, y, right, bottom), mixed(ground, ink, SHADES.get(cell.data, 0)))
            # Terminals draw blocks and box lines edge to edge themselves, whatever the font.
            if cell.data in ("▀", "▄"):
                pen.rectangle((x, y, right, down - 1) if cell.data == "▀" else (x, down, right, bottom), ink)
            elif cell.data in ARMS:
                ends = {"l": (x, down), "r": (right, down), "u": (across, y), "d": (across, bottom)}
                for arm in ARMS[cell.data]:
                    pen.line((across, down, *ends[arm]), ink)
            elif cell.data not in SHADES:
                pen.text((x, y), cell.data, ink, fonts[cell.bold])
            if cell.underscore:
                pen.line((x, bottom - 2, right, bottom - 2), ink)
    return image
