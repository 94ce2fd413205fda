## Why a column is left out

note-turned_off = The operator turned it off.
note-empty = It is empty.
note-constant = It is the same for every item.
note-sparse = Few items have it.
note-free_text = Nearly every item has its own value.
note-crowded = A dozen other attributes were chosen.
note-repeats = It says much the same as “{ $about }”.
note-volatile = It changes from one export to the next.
note-private = Shops do not show this to customers.
note-housekeeping = The shop uses it, and customers do not see it.
note-availability = It says what is on offer.
note-code = It is a code, not a quality.
note-postcode = It is a postcode.
note-contact = It holds contact details.
note-other_name = It names someone or something other than the item.
note-other_link = It links to something other than the item.
note-partial_links = It holds no full web addresses.
note-about_photo = It describes the photo, not the item.
note-second_title = Another column gives the title.
note-second_description = Another column gives the description.
note-second_link = Another column gives the link.
note-second_photo = Another column gives the photo.
note-second_kind = The shop's own product type is used.
note-former_price = It is a price that no longer applies.
note-unit_price = It follows from the price and the size.
note-in_price = It is part of the price in “{ $about }”.
note-currency = It gives the price's currency.
note-unit = It gives the unit of “{ $about }”.
note-joined = It is joined with “{ $about }”.
note-half_place = Coordinates need a latitude and a longitude.
note-split = Its fields are columns of their own.
note-varies = It differs between an item's “{ $about }”.
note-about_listing = It is about the listing or its seller, not the item.

## What looks wrong in a catalog, and what to do

check-no_price = No column was read as the price. If one is, make it the price.
check-unsure_price = “{ $column }” was taken for the price. If another column is, choose that one.
check-few_prices = Items without a price in “{ $column }”: { $count }. Check its cells, or choose another column.
check-zero_prices = Items that cost 0 and will lead the results: { $count }. If they are not free, read 0 in “{ $column }” as missing.
check-two_scales = The prices in “{ $column }” fall into two groups far apart, as rents and sales do. Make the column that tells them apart the product kind, or load them apart.
check-same_titles = Titles repeat (different ones: { $count }). If a column names the items better, make it the title.
check-sideways = The first column, “{ $column }”, reads like headers. If each item is a column, transpose the file.
check-few_attributes = There is little to learn from: items have hardly more than one quality to be compared by. Add columns, or turn on an ignored one.
check-no_attributes = The items have no qualities to be compared by. Add columns, or turn on an ignored one.
check-same_photos = Items that repeat another's photo: { $count }. If they are sizes or colours of one product, add columns “Parent” and “Size” or “Colour”.
note-posted = when it was first posted
