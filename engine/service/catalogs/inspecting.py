"""A catalog's columns and items, for the command line to print."""

from engine.catalog.model import Catalog
from engine.catalog.packing import unpack_catalog
from engine.importer.reading import SAMPLE, read_file
from engine.importer.report import inspection
from engine.service.directory import Directory
from engine.store import versions
from engine.store.catalogs import Entry

__all__ = ["SAMPLE", "inspection", "published", "read_file"]


def published(directory: Directory, entry: Entry) -> Catalog:
    return unpack_catalog(versions.part(directory.db, entry.version, "catalog"))
