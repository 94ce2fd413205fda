### Model-written translation of en/operators.ftl.

help-operator =
    <b>Para administrar</b>
    /load NOMBRE — como pie de un archivo, en respuesta a un archivo o seguido de una dirección
    /manage — enlace, visibilidad y horario de un catálogo
    /posts — las publicaciones de un canal, para quitar o restaurar una
    /columns — corregir cómo se leyó un archivo
    /front — nombre, saludo, idioma y preguntas de los clientes
    /stats — chats, respuestas y lo que busca la gente
    /rollback — volver a la versión anterior del catálogo o de una fuente
    /drop — eliminar un catálogo
operator-welcome = Ahora administras este bot. Envíame una hoja de cálculo con el pie <code>/load coches</code> (u otro nombre) para crear tu primer catálogo. Si vendes en un canal, basta con hacerme su administrador.
operator-failed = Una actualización fallaba una y otra vez y se ha apartado. La causa está en el registro del bot.
and-more = …y { $count } más

## Loading

load-how =
    Para cargar un catálogo, envía un archivo (CSV, Excel, JSON o un feed de Google Merchant) con el pie <code>/load coches</code>, responde con eso a un archivo o envía <code>/load coches https://…</code>
    Para un canal, hazme su administrador o envía <code>/load cars @canal</code>

    Tras el nombre puedes añadir:
    <code>merge</code> — añadir y actualizar en vez de sustituir
    <code>expire=14</code> — días hasta retirar lo fusionado que no vuelve a aparecer
    <code>every=6</code> — horas entre actualizaciones desde una dirección
    <code>source=ebay</code> — uno de varios sitios; solo sustituye sus propios artículos
    <code>link-only</code> — no mostrarlo a todo el mundo
load-unknown-word = No conozco «{ $word }». El nombre de un catálogo es una sola palabra, y tras él puede ir una dirección, merge, accept, link-only, listed, source=NOMBRE, every=HORAS o expire=DÍAS.
load-queued = Recibido. Esta carga empezará cuando termine la anterior.
load-void = Eso no tiene elementos, así que aún no hay nada que añadir.
load-file-and-address = Eso es un archivo y una dirección a la vez. Envía solo uno.
load-which-source = Indica qué fuente es, con <code>source=</code> y una de estas o un nombre nuevo: { $names }. No se ha cambiado nada.
load-ignores-every = <code>every=</code> es para una dirección: un archivo no se puede volver a descargar. No se ha cambiado nada.
load-ignores-expire = <code>expire=</code> va con <code>merge</code>: las demás cargas retiran enseguida lo que falta. No se ha cambiado nada.
progress-working = ⏳ Trabajando…
progress-fetching = ⏳ Descargando la página { $page }: { $amount } MB hasta ahora…
progress-waiting = ⏳ El servidor está ocupado. Nuevo intento en { $amount } s…
progress-reading = ⏳ Leyendo { $amount } MB…
progress-understanding = ⏳ Interpretando las columnas de { $amount } filas…
progress-saving = ⏳ Guardando { $amount } artículos…
job-failed = ❌ Algo ha fallado; la causa está en el registro del bot. /manage muestra cómo está el catálogo.
job-refused =
    ❌ { $cause }
    No se ha cambiado nada.
loaded = ✅ <b>{ $name }</b> está listo, con { $count ->
        [one] { $count } artículo.
       *[other] { $count } artículos.
    }
refreshed = ✅ <b>{ $name }</b> se ha actualizado. Altas: { $added }, cambios: { $changed }, bajas: { $removed }. Ahora tiene { $count ->
        [one] { $count } artículo.
       *[other] { $count } artículos.
    }
refresh-suspect = ⚠️ { $cause } Si es un error, /rollback lo deshace.
is-listed =
    Es visible para cualquiera que abra este bot. Compártelo con este enlace:
    { $link }
is-link-only =
    No aparece en la lista: solo puede abrirlo quien tenga este enlace.
    { $link }
is-scheduled =
    { $hours ->
        [0] No se actualiza desde su dirección hasta que envíes /load y su nombre.
        [one] Se actualiza desde su dirección cada hora.
       *[other] Se actualiza desde su dirección cada { $hours } horas.
    }
is-merged =
    { $days ->
        [one] Los artículos se fusionan y se retiran tras un día sin aparecer.
       *[other] Los artículos se fusionan y se retiran tras { $days } días sin aparecer.
    }
lacks-currency = 💡 Los precios no tienen moneda.
lacks-link = 💡 Los artículos no tienen enlaces.
sample-card = <b>Una tarjeta de ejemplo</b>
trouble =
    ⚠️ <b>{ $name }</b> no se ha actualizado, y la gente sigue viendo su última versión buena.
    { $cause }
button-accept = Sí, aceptar la nueva versión
accepted = La nueva versión de <b>{ $name }</b> ya está publicada.
toast-not-held = Esa versión ya no está en espera.
button-reject = No, conservar la anterior
button-dismiss = Está bien, no me lo recuerdes

## Managing

which-catalog = ¿Qué catálogo?
manage-heading = <b>{ $name }</b>: { $count ->
        [one] { $count } artículo
       *[other] { $count } artículos
    }
button-manage = Gestionar
button-try = Probar
button-columns = Columnas
button-stats = Cifras
button-make-link-only = Solo con enlace
button-make-listed = Visible para todos
button-rollback = Revertir
button-drop = Eliminar
button-schedule =
    { $hours ->
        [0] Nunca
       *[other] Cada { $hours } h
    }
rolled-back = <b>{ $name }</b> ha vuelto a su versión anterior. Otro /rollback lo deshace.
source-rolled-back = <b>{ $name } · { $source }</b> ha vuelto a su versión anterior. Repetirlo lo deshace.
no-previous = <b>{ $name }</b> no tiene versión anterior.
still-scheduled = La próxima actualización programada volverá a cargar la dirección. Puedes desactivarla en Gestionar.
drop-ask = ¿Eliminar <b>{ $name }</b>? Se borran el catálogo y todas las respuestas sobre él, y no se puede deshacer.
button-yes-drop = Sí, eliminarlo
dropped = <b>{ $name }</b> se ha eliminado.
stats =
    <b>{ $name }</b>
    Artículos: { $items }
    Chats: { $chats }
    Respuestas: { $answers }
    Terminaron las preguntas: { $finished }
stats-wanted = <b>Lo más deseado</b>, según cuántos lo tienen en su top 5 ({ $count ->
        [one] { $count } persona
       *[other] { $count } personas
    })
stats-too-early = Lo que busca la gente aparece cuando alguien haya dado 5 respuestas.
chart-audience = Lo que valora este público
chart-audience-range = Donde están 8 de cada 10 personas

## Columns

columns-heading = <b>Las columnas de { $name }</b> ({ $count }). Toca una para corregirla.
columns-saved = ✅ Guardado. Las actualizaciones conservarán esta corrección.
column-label = Se muestra como: { $label }
column-cells = En el archivo: <code>{ $cells }</code>
column-how = Toca la función que debe tener esta columna o cambia sus otros ajustes.
role-id = id
role-title = título
role-link = enlace
role-photo = foto
role-description = descripción
role-text = texto
role-number = número
role-price = precio
role-category = categoría
role-kind = tipo de producto
role-yes-no = sí/no
role-tags = etiquetas
role-date = fecha
role-coordinates = coordenadas
role-options = variantes
role-ignored = ignorada
direction-less = mejor menos
direction-more = mejor más
direction-none = depende
decimal-point = punto decimal 1.5
decimal-comma = coma decimal 1,5
button-label = Renombrar
button-unit = Indicar la unidad
button-link = Plantilla de enlace
button-currency = Moneda
prompt-label = Escribe el nombre que la gente debe ver para esta columna.
prompt-unit = Escribe la unidad de esta columna, como <code>km</code> o <code>EUR</code>, o <code>none</code> para quitarla.
prompt-link = Escribe un enlace con el nombre de una columna entre llaves, como <code>https://shop.example/products/{"{"}Handle{"}"}</code>, o <code>none</code> para quitarlo.
prompt-currency = Escribe la moneda de los precios, como <code>EUR</code>, o <code>none</code> para quitarla.
toast-applying = Aplicando…
columns-in-use = <b>En uso</b>
columns-unused = <b>Sin usar</b>
zero-real = 0 es un valor
zero-missing = 0 es «sin dato»
button-rows-all = Recuperar las filas omitidas ({ $count })
button-rows-offered = Omitir lo vendido y lo repetido

## The sample card

button-sample = Tarjeta de ejemplo
reading-title = Título de: <i>{ $names }</i>
reading-price = Precio de: <i>{ $names }</i>
reading-others = Se compara ({ $count }): <i>{ $names }</i>
reading-less = Mejor menos: <i>{ $names }</i>
reading-more = Mejor más: <i>{ $names }</i>
reading-unused = Sin usar ({ $count }): <i>{ $names }</i>
button-tune-title = ✏️ Título
button-tune-price = ✏️ Precio
button-tune-attributes = ✏️ Atributos
button-tune-directions = ✏️ Más o menos
tune-title = <b>¿Qué columna da nombre a los artículos?</b>
tune-price = <b>¿Qué columna es el precio?</b>
tune-attributes = <b>¿Qué debe comparar la gente?</b> Toca para activar o desactivar.
tune-directions = <b>¿Qué prefiere la mayoría?</b> No marques nada si depende de gustos.
tune-nothing = Aquí no hay nada más que elegir. En Columnas están todos los ajustes.
button-as-title = Título: { $column } ({ $example })
button-as-price = Precio: { $column } ({ $example })
button-as-kind = Tipo de producto: { $column } ({ $example })
button-no-price = No hay precio
button-way-less = menos
button-way-more = más

## Sources

source-added = ✅ <b>{ $name }</b> tiene una fuente nueva, <b>{ $source }</b>, con { $size ->
        [one] { $size } artículo
       *[other] { $size } artículos
    }{ $twins ->
        [0] {""}
       *[other] {" "}(ya en otra fuente: { $twins })
    }. Ahora tiene { $count } en total.
source-summary = { $mark } <b>{ $source }</b>: { $count ->
        [one] { $count } artículo
       *[other] { $count } artículos
    }, última carga { $ago }
source-loaded = Última carga { $ago }, desde { $origin }
source-late = Sus cargas llegaban con regularidad, pero la última fue { $ago }. ¿Sigue funcionando la tarea que la carga?
source-file = un archivo
button-remove-source = Quitar esta fuente
source-remove-ask = ¿Quitar <b>{ $source }</b> de <b>{ $name }</b>? Desaparecerán los artículos que solo están en ella. Las respuestas se conservan.
button-yes-remove = Sí, quitarla
source-removed = <b>{ $source }</b> ya no está en <b>{ $name }</b>.
match-heading = <b>Cómo se corresponden las columnas de { $source } con las demás</b>
match-same = Iguales: <i>{ $names }</i>
match-alone = Solo aquí: <i>{ $names }</i>
match-how = Toca una columna para cambiar su correspondencia.
match-ask = ¿Cómo llaman las demás fuentes a <b>{ $column }</b> de { $source }?
button-match = Emparejar columnas de { $source }
button-no-match = No la tienen
