### Model-written translation of en/people.ftl.

## Values

yes = sí
no = no
none = nada
unknown = sin datos
or = {" "}o{" "}

## Commands

menu-start = Empezar o continuar
menu-next = Siguiente pregunta
menu-top = Mis mejores opciones
menu-saved = Lo que he guardado
menu-limits = Presupuesto y requisitos
menu-taste = Lo que me importa
menu-answers = Revisar mis respuestas
menu-undo = Deshacer la última respuesta o deseo
menu-alerts = Avisos de opciones mejores
menu-catalogs = Elegir un catálogo
menu-data = Descargar mis datos
menu-leave = Salir de la elección de un grupo
menu-reset = Reiniciar este catálogo
menu-forget = Borrar todo sobre mí
menu-help = Cómo funciona
menu-group-start = Elegir en grupo
menu-group-top = Lo que nos va bien a todos
menu-group-saved = Lo que hemos guardado
menu-group-alerts = Avisos para este grupo
menu-group-catalogs = Elegir un catálogo
menu-group-leave = Dejar de participar
menu-group-help = Cómo funciona
help = Dime con tus palabras qué quieres, cuando quieras. Luego te muestro dos opciones y tocas la que prefieres, o el motivo. Tras unos toques ordeno todo el catálogo para ti, te explico por qué y puedo avisarte cuando aparezca algo mejor.
    Bajo una lista puedes escribir «más barato», «como el 2 pero más nuevo» o «compara 1 y 3».
    Para elegir con más gente, añádeme a un grupo.
help-group = Cada persona responde en privado una docena de preguntas «¿A o B?». Después ordeno lo que le va bien a todo el grupo.
button-help = Ayuda
button-continue = Continuar
button-cancel = Cancelar
button-done = Listo
button-start = Empezar
button-previous = ‹ Atrás
button-more = Más ›
puzzled = No sé qué hacer con eso. Toca Continuar o consulta /help.
puzzled-command = No conozco ese comando. /help muestra los que entiendo.
operators-only = Solo quienes administran este bot pueden hacer eso. Quien lo gestiona puede añadirte con tu ID: { $user }.
failed = Algo ha fallado y no se ha podido completar. Tus respuestas anteriores están a salvo.
toast-unusable = Ese botón ya no funciona. Envía /start para seguir.

## Opening

welcome = ¡Hola! Dime qué quieres, responde «¿A o B?» unas cuantas veces y ordenaré un catálogo entero para ti.
greeting = Tras unas preguntas de «¿A o B?» ordenaré <b>{ $name }</b> para ti ({ $count ->
        [one] { $count } opción
       *[other] { $count } opciones
    }).
catalogs-choose = ¿Qué catálogo?
catalogs-none = Todavía no hay ningún catálogo. Vuelve más tarde.
catalogs-more = Hay más: envía /start y el nombre del catálogo.
catalog-unknown = No encuentro ese catálogo.
catalog-gone = Ese catálogo ya no está disponible.
button-catalog = { $name } · { $count }
kind-ask = <b>¿De qué tipo?</b>
kind-more = Si no aparece, escribe su nombre.
kind-chosen = Empecemos por <b>{ $kind }</b>. Puedes cambiarlo en /limits.

## Questions

card-question = ¿Cuál prefieres?
card-versus = vs
card-progress = { $bar } Pregunta { $number }
button-left = A
button-right = B
button-same = Da igual
button-skip = Saltar
button-undo = Deshacer
button-top = Mi top
toast-old-card = Esa tarjeta era antigua. Aquí tienes la actual.
undone = ↩ He deshecho tu última respuesta.
nothing-to-undo = No hay ninguna respuesta que deshacer.
no-question-left = No quedan preguntas por hacer.
no-question-within = No quedan preguntas por hacer dentro de tus límites (/limits).
reset-ask = ¿Reiniciar <b>{ $name }</b>? Se borran tus respuestas, deseos, límites y opciones ocultas de este catálogo. Lo guardado se conserva.
button-yes-reset = Sí, reiniciar
reset-done = Todo borrado.

## Results

results-settled = ▰▰▰▰▰▰▰▰▰▰ Tu top ya es estable.
results-ready = ▰▰▰▰▰▰▰▰▰▰ Con esto basta para un buen orden. Más respuestas lo afinarán.
top = <b>Tu top en { $name }</b>, de { $count }
top-early = <i>Es una primera estimación. Unas respuestas más la mejorarán mucho.</i>
reason-better = 👍 { $points }
reason-worse = 👎 { $points }
reason-apart = ➕ a diferencia de los demás: { $point }
item-gone = 🚫 Ya no está disponible
price-was = El precio era { $old }
price-dropped = 📉 Baja de precio: <s>{ $old }</s> → <b>{ $new }</b>
button-details = { $number } · Detalles
button-saved-do = ♡ Guardar
button-saved-undo = ♥ Guardado
button-hidden-do = No me va
button-hidden-undo = Recuperar
button-keep-going = Seguir
button-alert-me = 🔔 Avísame
button-alerts = 🔔 Avisos
button-answers = Mis respuestas
button-back-to-top = ‹ Volver al top
toast-saved = Guardado. Lo encontrarás en /saved.
toast-hidden = Oculto. Puedes recuperarlo en /saved.
toast-unmarked = Deshecho.
list-saved =
    { $count ->
        [0] Aún no has guardado nada. Toca Guardar junto a una opción de tu top.
        [one] <b>{ $count } opción guardada</b>
       *[other] <b>{ $count } opciones guardadas</b>
    }
list-hidden =
    { $count ->
        [0] No hay nada oculto.
        [one] <b>{ $count } opción oculta</b>
       *[other] <b>{ $count } opciones ocultas</b>
    }
button-list-saved = Guardadas · { $count }
button-list-hidden = Ocultas · { $count }

## Taste

chart-taste = Lo que te importa
chart-taste-range = Margen probable. Se estrecha al responder.
taste-too-early =
    { $count ->
        [one] Responde { $count } pregunta más y podré mostrarte lo que te importa.
       *[other] Responde { $count } preguntas más y podré mostrarte lo que te importa.
    }
taste-no-columns = Estas opciones no tienen datos que pueda sopesar, así que las aprendo una a una. Tu orden está en /top.
taste-unclear = Aún no tengo claro hacia dónde te inclinas.
taste-likes = <b>Te inclinas por</b> { $likes }.
taste-no-figures = Aún no sé cuánto pagarías por cada cosa. Más respuestas lo dirán.
trade-off = <b>{ $label }</b>: { $change } vale para ti en torno a <b>{ $worth }</b> (probablemente de { $low } a { $high }).
trade-more = { $step } más
trade-less = { $step } menos
trade-later = un año después
trade-earlier = un año antes

## Answers

answers-heading =
    { $count ->
        [0] Aún no has respondido nada.
        [one] <b>Tu respuesta</b>
       *[other] <b>Tus { $count } respuestas</b>, de la última a la primera
    }
answers-odd = ⚠️ No encajan con el resto: { $numbers }
answer-chose =
    { $number }. ✓ { $first }
    antes que { $second }
answer-same =
    { $number }. { $first }
    igual que { $second }
answer-skip =
    { $number }. Saltada: { $first }
    o { $second }
answer-odd = ⚠️ Contradice tus otras respuestas.
button-flip = { $number } · Invertir
button-remove = { $number } · Quitar
button-download = Descargar

## Limits

limits-heading = <b>Tus límites</b>
limits-none = <b>Aún no tienes límites.</b>
limits-left = Opciones que quedan: { $count } de { $total }.
limits-loosen =
    { $count ->
        [0] Nada cumple todos los límites. El más estricto es <b>{ $limit }</b>; relaja ese y al menos otro.
        [one] Nada cumple todos los límites. Relaja <b>{ $limit }</b>: sin él queda { $count } opción.
       *[other] Nada cumple todos los límites. Relaja <b>{ $limit }</b>: sin él quedan { $count } opciones.
    }
toast-nothing-left = Nada cumple todos los límites.
limits-all-hidden = Todo lo que cumple los límites está marcado con «No me va». Puedes recuperarlo en /saved.
limit-low = desde { $value }
limit-low-strict = más de { $value }
limit-high = hasta { $value }
limit-high-strict = menos de { $value }
limit-near = a { $distance } o menos de tu ubicación
limit-not = no { $value }
limit-ask-number = <b>{ $label }</b>: toca un límite o escribe uno, como <code>al menos 3</code> o <code>10-20</code>.
limit-ask-levels = <b>{ $label }</b>: toca lo que quieras o escríbelo.
limit-ask-pin = Envíame una ubicación (📎 y Ubicación) y daré preferencia a lo cercano.
limit-yes-or-no = <b>{ $label }</b> solo puede ser sí o no.
limit-no-number =
    { $unit ->
        [none] Necesito un número para <b>{ $label }</b>, como <code>{ $label } hasta { $example }</code>.
       *[other] Necesito una cantidad en { $unit } para <b>{ $label }</b>, como <code>{ $label } hasta { $example }</code>.
    }
limit-no-level = En <b>{ $label }</b> no hay «{ $name }». Lo más común es: { $choices }
button-no-limit = Sin límite

## What people may type, as lists in lower case.

typed-on = sí, si, activar
typed-off = no, desactivar

## Alerts

alert-heading =
    { $count ->
        [one] 🔔 Un hallazgo para ti en <b>{ $name }</b>
       *[other] 🔔 { $count } hallazgos para ti en <b>{ $name }</b>
    }
alerts-off = Los avisos de <b>{ $name }</b> están desactivados. Si los activas, te aviso cuando algo entre en tu top o cuando baje de precio algo de tu top o guardado.
alerts-on = 🔔 Los avisos de <b>{ $name }</b> están activados. Te avisaré cuando algo entre en tu top { $top } o cuando algo de tu top o guardado baje al menos un 3 %.
alerts-stopped = Los avisos están desactivados en todos los catálogos. Envía /alerts para configurarlos de nuevo.
alerts-at-once = Llegan en cuanto hay novedades.
alerts-daily = Llegan como mucho una vez al día.
alerts-quiet = Esperan durante el tramo { $hours }, en tu hora.
alerts-need-answers =
    { $count ->
        [one] Empezarán tras { $count } respuesta más, cuando conozca tus gustos.
       *[other] Empezarán tras { $count } respuestas más, cuando conozca tus gustos.
    }
alerts-clock = ¿Cuál se acerca más a la hora que es ahora donde estás?
button-picky = Top { $top }
button-at-once = Al momento
button-daily = A diario
button-any-hour = A cualquier hora
button-stop-alerts = Parar avisos

## Privacy

forget-ask = ¿Borrar todo sobre ti? Son tus respuestas, deseos, límites, opciones guardadas, avisos y grupos en todos los catálogos, y tus propias listas, también para los grupos que las usan. No se puede deshacer. /data descarga antes tus respuestas y deseos.
button-yes-forget = Sí, borrar todo
forget-done = Hecho. He borrado todo sobre ti.

## The terminal

terminal-how = Escribe lo que quieres, a o b, el número de un botón o un /comando. Ctrl-D para salir.
terminal-saved = Guardado en { $path }
terminal-photos = (Las fotos solo se descargan con --photos).
