### Watching a search: every new match, notes, and an item’s past.

typed-all = todo, todos, todas
typed-note = nota
button-every-match = 🔔 Cada novedad que encaje
alerts-all = 🔔 Te enviaré cada novedad de <b>{ $name }</b> que encaje, las mejores primero, y te avisaré si alguna baja al menos un 3 %. No hace falta responder preguntas.
alerts-within = Encaja si: { $limits }
alerts-no-limits = Aún no hay requisitos, así que todo encaja. Escríbeme un presupuesto u otros requisitos para acotarlo.
heard-alerts-all = 🔔 Te enviaré cada novedad que encaje. /alerts lo cambia.
alert-digest = 🔔 { $count } hallazgos para ti en <b>{ $name }</b>, con su puesto entre { $total }
item-prices = <b>Precios recientes</b>: { $prices }
item-listed =
    { $days ->
        [0] Publicado hoy
        [one] Publicado desde hace { $days } día
       *[other] Publicado desde hace { $days } días
    }
item-listed-at-least =
    { $days ->
        [one] Publicado desde hace al menos { $days } día
       *[other] Publicado desde hace al menos { $days } días
    }
menu-group-note = Añadir una nota a un guardado
note-hint = Para añadir una nota, escribe «nota { $number }: visita el martes».
note-hint-group = Para añadir una nota, envía <code>/note@{ $bot } { $number } visita el martes</code>
note-how = ¿Para cuál es la nota? Abre /saved y usa su número, como en <code>/note 1 visita el martes</code>, o responde a su mensaje.
note-too-long = No se guardó: tus notas sobre un artículo pueden tener como máximo { $most } caracteres.
note-kept = 📝 Anotado. Las notas siguientes se añaden, y una sin texto tras los dos puntos las borra.
note-removed = Nota borrada.
download-notes = Tus notas
button-keep-searching = Seguir buscando, sin votar
toast-searching = Sin ganador ni votación hasta que alguien pulse Decidir ya.
group-searching = Seguimos buscando, sin ganador ni votación. Cuentan los requisitos de todos. Lo que guardéis y anotéis en este chat se comparte, y /alerts@{ $bot } all trae aquí cada novedad que encaje.
    Para añadir tus deseos, únete: { $link }
alerts-within-group = Encaja lo que cumple los requisitos de todos. Cada cual los fija en privado conmigo.
