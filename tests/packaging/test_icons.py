from PIL import Image

from shipping.icons import write_icon


def test_the_windows_icon_has_the_sizes_that_explorer_shows(tmp_path):
    with Image.open(write_icon(tmp_path / "app.ico")) as icon:
        assert {(16, 16), (32, 32), (48, 48), (256, 256)} <= icon.info["sizes"]


def test_the_macos_icon_is_the_drawing_with_clear_corners(tmp_path):
    with Image.open(write_icon(tmp_path / "app.icns")) as icon:
        assert icon.size == (1024, 1024)
        pixels = icon.convert("RGBA")
    assert pixels.getpixel((0, 0))[3] == 0
    assert pixels.getpixel((512, 100)) == (0x1D, 0x5F, 0x7A, 255)
