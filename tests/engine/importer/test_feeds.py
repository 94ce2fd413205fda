import pytest

from engine.errors import CatalogError
from tests.support.files import column, read, table, values


def rss(*items, head='<?xml version="1.0" encoding="utf-8"?>'):
    body = "".join(
        f"<item>{item}<link>https://a.example/{n}</link></item>" for n, item in enumerate(items)
    )
    return f"{head}\n<rss><channel><title>Ads</title>{body}</channel></rss>"


def ads(*titles):
    return read(rss(*(f"<title><![CDATA[{title}]]></title>" for title in titles)))


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("Pots & pans &amp; lids", "Pots & pans & lids"),
        ("Caf&eacute;&nbsp;table &#8211; Q&A; R&D", "Café table – Q&A; R&D"),
        ("<![CDATA[Ann&rsquo;s <b>oak</b> desk & <lamp>]]>", "Ann’s oak desk & <lamp>"),
        ("Pine &lt;em&gt;shelf&lt;/em&gt;", "Pine shelf"),
        ("Pine <b>tall</b> shelf<br> < 2 m", "Pine tall shelf < 2 m"),
        ("Stool\x0b&#1;&#146;s <!-- & -->top", "Stool’s top"),
    ],
)
def test_ordinary_slips_lose_no_text(written, title):
    items = [f"<title>{text}</title><g:price>5 EUR</g:price>" for text in (written, "A &amp; B")]
    assert read("\n " + rss(*items)).titles == [title, "A & B"]


def test_a_cut_is_refused_wherever_it_falls():
    whole = rss(*["<title><![CDATA[A & B]]></title><g:price>1250</g:price>"] * 60)
    for end in range(len(whole) - 120, len(whole)):
        with pytest.raises(CatalogError, match="cut off"):
            table(whole[:end])


def test_a_feeds_own_entities_expand_but_no_file_is_read(tmp_path):
    head = '<!DOCTYPE rss [<!ENTITY shop "Pike &amp; Rudd">]>'
    assert read(rss("<title>Lamp by &shop;</title>", head=head)).titles == ["Lamp by Pike & Rudd"]
    (tmp_path / "note.txt").write_text("private")
    head = f'<!DOCTYPE rss [<!ENTITY shop SYSTEM "{(tmp_path / "note.txt").as_uri()}">]>'
    with pytest.raises(CatalogError, match="shop"):
        read(rss("<title>Lamp by &shop;</title>", head=head))


@pytest.mark.parametrize(
    ("declared", "actual"),
    [("koi8-r", "koi8-r"), ("utf-16", "utf-16"), ("windows-1251", "utf-8"), ("none", "utf-8")],
)
def test_the_declared_encoding_is_used_unless_the_bytes_are_utf_8(declared, actual):
    feed = rss("<title>Стол</title>", head=f'<?xml version="1.0" encoding="{declared}"?>')
    assert read(feed.encode(actual)).titles == ["Стол"]


def test_one_bad_byte_spoils_one_letter():
    feed = rss("<title>Стол</title>", "<title>Шкаф*</title>")
    for content in (feed, "name\nСтол\nШкаф*\n"):
        assert read(content.encode().replace(b"*", b"\xd0")).titles == ["Стол", "Шкаф\ufffd"]


@pytest.mark.parametrize(
    ("written", "title", "price", "unit"),
    [
        ("Loft (old town) &#x0024;950 2bd 610ft<sup>2</sup>", "Loft (old town)", 950, "USD"),
        ("Loft $950 610 sq ft", "Loft", 950, "USD"),
        ("$300 off! Loft $2,150", "$300 off! Loft", 2150, "USD"),
        ("$1,450 / 2br - Loft", "Loft", 1450, "USD"),
        ("Studio, 28 m², 1 250 €", "Studio", 1250, "EUR"),
        ("Dachwohnung | 1.250,50 EUR | 54,5 m²", "Dachwohnung", 1250.5, "EUR"),
        ("Room - £650 pcm", "Room", 650, "GBP"),
        ("Model 3 $25000", "Model 3", 25000, "USD"),
        ("AMD 5600 $120", "AMD 5600", 120, "USD"),
        ("Диван за 12 000 руб. в центре", "Диван за 12 000 руб. в центре", 12000, "RUB"),
    ],
)
def test_an_ads_price_leaves_its_title(written, title, price, unit):
    catalog = ads(written)
    assert catalog.titles == [title]
    assert (values(catalog, "Price"), catalog.price.unit) == ([price], unit)


def test_an_ads_size_rooms_and_place_are_attributes():
    catalog = ads("Loft (docks) $950 2bd 610ft<sup>2</sup>", "Den (hill) $700 1br 380sqft", "Swap")
    assert [list(item.values.values()) for item in catalog.items] == [
        [950, 610, 2, "docks"],
        [700, 380, 1, "hill"],
        [None] * 4,
    ]
    assert column(catalog, "Size").unit == "sq ft"


def test_atom_and_rdf_give_the_page_and_the_photo():
    atom = """<feed xmlns="http://www.w3.org/2005/Atom"><entry><title type="html">Desk $40</title>
    <link rel="enclosure" href="https://a.example/1.jpg"/><link href="https://a.example/1"/>
    <content type="xhtml"><div><p>Solid <b>oak</b></p></div></content></entry></feed>"""
    rdf = """<rdf:RDF xmlns:rdf="urn:r" xmlns:dc="urn:d"><channel><items/></channel>
    <item rdf:about="https://a.example/x"><title>Desk $40</title><dc:title>Desk $40</dc:title>
    <link>https://a.example/1</link><description>Solid &lt;b>oak&lt;/b></description>
    <enclosure resource="https://a.example/1.jpg" type="image/jpeg"/></item></rdf:RDF>"""
    for desk in (read(atom).item(0), read(rdf).item(0)):
        assert (desk.title, desk.values["Price"], desk.description) == ("Desk", 40, "Solid oak")
        assert (desk.link, desk.photo) == ("https://a.example/1", "https://a.example/1.jpg")


def test_a_long_feed_keeps_every_item_and_the_categories_before_them():
    offer = "<offer><name>Kettle {}</name><categoryId>1</categoryId></offer>"
    found = table(
        '<yml_catalog><shop><categories><category id="1">Kettles</category></categories><offers>'
        f"{''.join(map(offer.format, range(9000)))}</offers></shop></yml_catalog>"
    )
    assert found.columns["name"].distinct == [f"Kettle {n}" for n in range(9000)]
    assert found.columns["category"].distinct == ["Kettles"]


def test_an_ad_whose_title_has_no_price_takes_its_descriptions():
    body = "<![CDATA[Rooms: <b>{}</b><br>Price: <b>{},500 €</b>]]>"
    items = (
        f"<title>Flat {n}</title><description>{body.format(n, n)}</description>" for n in "2345"
    )
    catalog = read(rss(*items))
    assert catalog.item(0).values == {"Rooms": 2, "Price": 2500}
    assert catalog.price.unit == "EUR"


def test_a_parameter_entity_reads_no_file(tmp_path):
    (tmp_path / "note.dtd").write_text('<!ENTITY shop "private">')
    head = f'<!DOCTYPE rss [<!ENTITY % note SYSTEM "{(tmp_path / "note.dtd").as_uri()}">%note;]>'
    assert read(rss("<title>Lamp by &shop;</title>", head=head)).titles == ["Lamp by &shop;"]
