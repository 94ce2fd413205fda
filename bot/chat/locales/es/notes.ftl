## Why a column is left out

note-turned_off = El operador la desactivó.
note-empty = Está vacía.
note-constant = Es igual en todos los artículos.
note-sparse = Pocos artículos la tienen.
note-free_text = Casi cada artículo tiene su propio valor.
note-crowded = Ya se eligió una docena de atributos.
note-repeats = Dice casi lo mismo que «{ $about }».
note-volatile = Cambia de una exportación a otra.
note-private = Las tiendas no muestran esto a sus clientes.
note-housekeeping = La usa la tienda, y los clientes no la ven.
note-availability = Indica qué está a la venta.
note-code = Es un código, no una cualidad.
note-postcode = Es un código postal.
note-contact = Contiene datos de contacto.
note-other_name = Nombra a alguien o algo distinto del artículo.
note-other_link = Enlaza a algo distinto del artículo.
note-partial_links = No contiene direcciones web completas.
note-about_photo = Describe la foto, no el artículo.
note-second_title = El título viene de otra columna.
note-second_description = La descripción viene de otra columna.
note-second_link = El enlace viene de otra columna.
note-second_photo = La foto viene de otra columna.
note-second_kind = Se usa el tipo de producto de la propia tienda.
note-former_price = Es un precio que ya no se aplica.
note-unit_price = Se deduce del precio y el tamaño.
note-in_price = Forma parte del precio en «{ $about }».
note-currency = Indica la moneda del precio.
note-unit = Indica la unidad de «{ $about }».
note-joined = Está unida a «{ $about }».
note-half_place = Las coordenadas necesitan latitud y longitud.
note-split = Sus campos son columnas aparte.
note-varies = Varía entre los «{ $about }» de un artículo.
note-about_listing = Habla del anuncio o de su vendedor, no del artículo.

## What looks wrong in a catalog, and what to do

check-no_price = Ninguna columna se leyó como precio. Si alguna lo es, márcala como precio.
check-unsure_price = Se tomó «{ $column }» como precio. Si es otra columna, elige esa.
check-few_prices = Artículos sin precio en «{ $column }»: { $count }. Revisa sus celdas o elige otra columna.
check-zero_prices = Artículos que cuestan 0 y encabezarán los resultados: { $count }. Si no son gratis, haz que el 0 de «{ $column }» cuente como dato ausente.
check-two_scales = Los precios de «{ $column }» forman dos grupos muy distantes, como alquileres y ventas. Marca como tipo de producto la columna que los distingue, o cárgalos por separado.
check-same_titles = Los títulos se repiten (distintos: { $count }). Si otra columna nombra mejor los artículos, márcala como título.
check-sideways = La primera columna, «{ $column }», parece contener encabezados. Si cada artículo es una columna, transpón el archivo.
check-few_attributes = Hay poco de lo que aprender: los artículos apenas tienen más de una cualidad que comparar. Añade columnas o activa alguna ignorada.
check-no_attributes = Los artículos no tienen cualidades que comparar. Añade columnas o activa alguna ignorada.
check-same_photos = Artículos que repiten la foto de otro: { $count }. Si son tallas o colores de un mismo producto, añade las columnas «Parent» y «Size» o «Colour».
note-posted = cuándo se publicó por primera vez
