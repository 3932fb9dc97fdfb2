"""Parcels, pictures and the library, whatever the kind of content."""

import base64
import io
import json

import pytest
from PIL import Image, PngImagePlugin

from wartable.cli.commands import run
from wartable.core.datafiles import DataFile
from wartable.core.parcels import Parcel
from wartable.formats import pictures
from wartable.workshop import kinds
from wartable.workshop.kind import Kind, Report
from wartable.workshop.library import Library


class Notes(Kind):
    id = "notes"

    def check(self, parcel):
        return Report({"lines": len(parcel.data)})


class Lists(Notes):
    id = "lists"

    def updated(self, old, new):
        return old | new


@pytest.fixture
def library(tmp_path, monkeypatch):
    monkeypatch.setenv("WARTABLE_LIBRARY", str(tmp_path / "library"))
    monkeypatch.setitem(kinds.KINDS, "notes", Notes())
    monkeypatch.setitem(kinds.KINDS, "lists", Lists())
    monkeypatch.chdir(tmp_path)
    return Library()


def parcel(name="Città", kind="notes", **data):
    return Parcel(kind=kind, name=name, data=data)


def nested(depth):
    return {"in": nested(depth - 1)} if depth else {}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 2}, "newer format 2: upgrade"),
        ({"version": "1"}, "format version is '1'"),
        ({"kind": "../up"}, r"\$.kind"),
        ({"name": ""}, r"\$.name"),
        ({"script": "alert(1)"}, "unknown field `script`"),
        ({"data": nested(40)}, "nested more than 32 deep"),
        ({"data": {"text": "x" * 2**22}}, "larger than 4 MB"),
    ],
)
def test_a_bad_parcel_is_refused_with_its_file_and_the_cause(changes, cause):
    with pytest.raises(ValueError, match=f"mine.json.*{cause}"):
        DataFile("mine.json", json.dumps(json.loads(parcel().text()) | changes)).data()


def test_broken_json_is_refused_with_its_line():
    with pytest.raises(ValueError, match=r"invalid character \(at line 3, column 11\)"):
        DataFile("mine.json", '{\r\n "name": "Città",\r\n "città": ?}').data()


def test_a_piece_with_a_name_that_is_taken_replaces_nothing(library):
    ids = [library.add(piece) for piece in (parcel(a=1), parcel(a=1), parcel("CITTÀ", a=2), parcel("地図"))]
    assert ids == ["notes-citta", "notes-citta", "notes-citta-2", "notes-untitled"]
    assert library.get("notes-citta").parcel.data == {"a": 1}
    with pytest.raises(ValueError, match="could be any of"):
        library.find("città")


def test_what_is_updated_or_removed_is_kept_aside(library):
    library.add(parcel(kind="lists", a=1, b=1))
    item_id = library.add(parcel(kind="lists", b=2))
    assert library.get(item_id).parcel.data == {"a": 1, "b": 2}
    library.remove(item_id)
    assert library.listing() == ([], [])
    kept = [DataFile.read(path).data() for path in sorted((library.folder / "removed").iterdir())]
    assert kept == [{"a": 1, "b": 1}, {"a": 1, "b": 2}]


def test_a_damaged_file_hides_no_other(library):
    library.add(parcel())
    (library.folder / "notes-torn.json").write_text('{"format": "wartable-con')
    items, faults = library.listing()
    assert [item.id for item in items] == ["notes-citta"]
    assert "notes-torn.json" in faults[0]


@pytest.mark.parametrize("item_id", ["../notes-x", "notes-x/..", "notes-x\n", "con", ""])
def test_an_id_names_no_file_outside_the_library(library, item_id):
    with pytest.raises(ValueError, match="no id in the library"):
        library.put(item_id, parcel())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_piece_goes_round_by_the_command_line_however_it_was_saved(library, tmp_path, capsys, encoding):
    piece = parcel("Città\x1b[2J", a=1)
    shuffled = dict(reversed(json.loads(piece.text()).items()))
    text = json.dumps(shuffled, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    (tmp_path / "given.json").write_bytes(text.encode(encoding))
    assert run(["map", "import", "given.json"]) == run(["library", "list"]) == 0
    assert "\x1b" not in (said := capsys.readouterr().out) and "lines: 1" in said
    assert run(["library", "export", "notes-citta-2j", "out.json"]) == 0
    assert DataFile.read(tmp_path / "out.json").parcel() == piece
    assert run(["library", "export", "notes-citta-2j", "given.json"]) == 2
    assert "File exists" in capsys.readouterr().err


def test_only_the_servers_own_machine_reaches_its_library(server):
    item_id = server.http.post("/api/library", content=parcel("Mine alone").text()).json()
    elsewhere = {"X-Forwarded-For": "192.0.2.7"}
    assert server.http.get("/api/library", headers=elsewhere).json() is None
    for method in ("GET", "PUT", "DELETE"):
        reply = server.http.request(
            method, f"/api/library/{item_id}", headers=elsewhere, content=parcel().text()
        )
        assert reply.status_code == 403
    assert server.http.get(f"/api/library/{item_id}").json()["name"] == "Mine alone"
    assert server.http.delete(f"/api/library/{item_id}").status_code == 200


def saved(size, form, **more):
    Image.new("1", size).save(file := io.BytesIO(), form, **more)
    return file.getvalue()


def test_a_picture_keeps_nothing_but_its_pixels():
    info = PngImagePlugin.PngInfo()
    info.add_text("XML:com.adobe.xmp", "<script>")
    given = saved((3000, 30), "PNG", pnginfo=info) + b"<script>"
    kind, _, encoded = pictures.picture(pictures.opened(given)).partition(",")
    assert kind == "data:image/webp;base64"
    assert b"script" not in base64.b64decode(encoded)
    assert Image.open(io.BytesIO(base64.b64decode(encoded))).size == (2400, 24)


def test_what_is_no_picture_or_too_large_is_refused():
    for data in (b'<svg xmlns="http://www.w3.org/2000/svg"/>', saved((300, 300), "BMP")[:200], b""):
        with pytest.raises(ValueError, match="damaged, or not PNG"):
            pictures.opened(data)
    with pytest.raises(ValueError, match="more than 40 million pixels"):
        pictures.opened(saved((7000, 7000), "PNG"))
