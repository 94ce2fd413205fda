"""Shops' and classified sites' published formats, which are read exactly rather than guessed."""

from engine.importer.shops import feeds, shopify, woocommerce
from engine.importer.table import Table
from engine.importer.variants.gathering import Products


def products(table: Table) -> Products | None:
    """One row a product, if the table is a shop's."""
    readers = feeds.yandex_products, shopify.products, woocommerce.products, feeds.merchant_products
    return next(filter(None, (read(table) for read in readers)), None)
