### Choosing together.

## Joining

group-greeting =
    ¡Hola! Ayudo a elegir en grupo. Cada persona responde en privado unas preguntas de «¿A o B?» y yo publico lo que le va bien a todos.

    Toca el botón o envía /start@{ $bot }.
group-consent =
    ¿Te unes a <b>{ $group }</b> para elegir en <b>{ $name }</b>?

    El grupo verá tu nombre, si has terminado, en qué puesto colocas sus mejores opciones, hacia dónde te inclinas cuando hay desacuerdo y cualquier límite tuyo que lo deje sin opciones. No verá tus respuestas. Puedes salir cuando quieras con /leave.
group-joined = Ya estás dentro. Lo que os convenga a todos aparecerá en <b>{ $group }</b>.
group-your-part = ✅ Ya has hecho tu parte. La opción ganadora se publica en <b>{ $group }</b>. Esta clasificación es solo tuya.
group-reminder = ⏰ <b>{ $group }</b> espera a que termines tus preguntas sobre { $name }. En unos minutos decidirá sin ti.
group-reminder-voting = ⏰ <b>{ $group }</b> está decidiendo ahora sobre { $name }. Termina tus preguntas antes de que cierre la votación y tus respuestas contarán.
group-full = Ese grupo está completo: ya se han unido { $count } personas.
invitation-gone = Esa invitación ya no funciona. Toca Unirme en mi último mensaje del grupo.
invitation-not-yours = Esa invitación es para las personas de un grupo, y Telegram dice que no estás en él.
group-unconfirmed = No he podido comprobar con Telegram que estás en el grupo. Inténtalo de nuevo en un momento.
group-left = Hecho: tus respuestas ya no cuentan en ese grupo.
groups-yours = ¿De qué grupo quieres salir?
groups-none = No te has unido a ningún grupo.

## The board

group-heading = <b>Elegimos en grupo: { $name }</b>
group-invitation =
    Toca Unirme y responde en privado hasta 15 preguntas rápidas:
    { $link }
group-finished = ✅ Han terminado: { $names }
group-answering = ⏳ Aún responden: { $names }
group-waiting = Publicaré la opción ganadora cuando todos terminen. /top@{ $bot } muestra cómo va.
group-waiting-alone = Falta que se una alguien más.
group-waiting-more = Quienes se unieron ya han terminado. Publicaré la opción ganadora { $minutes } minutos después de la última incorporación, por si viene alguien más.
group-newcomers =
    { $count ->
        [one] 👋 { $names } se ha unido para elegir en { $name }.
       *[other] 👋 { $names } se han unido para elegir en { $name }.
    }
group-unchecked = Telegram no me dice quién está en este grupo, así que puede unirse cualquiera que tenga el enlace. Hazme administrador para evitarlo.
group-no-answers = Nadie de aquí se ha unido y ha respondido todavía.

## The ranking and the winner

group-top =
    <b>Lo mejor para todos en { $name }</b>, de { $count }
    Según las respuestas de { $names }
group-average = Puesto medio: { $place }
group-agree =
    { $rank ->
        [1] 🤝 La primera opción de todos
       *[other] 🤝 En el top { $rank } de todos
    }
group-alike = Puesto { $rank } para todos
group-alike-for = Puesto { $rank } para { $names }
group-split = ⚖️ Puesto { $best } para { $fan }, { $worst } para { $critic }
group-dispute = Hay desacuerdo en <b>{ $label }</b>: más para { $more }, menos para { $less }.
group-winner = 🏆 Gana: { $title }
group-best-average = Tiene el mejor puesto medio: { $place } de { $total }.
group-fans =
    { $rank ->
        [1] ❤️ Primera opción para { $names }.
       *[other] ❤️ Puesto { $rank } para { $names }.
    }
group-majority = 👍 { $count } de { $total } prefieren esta opción a { $title }.
group-gives-up =
    { $count ->
        [one] ⚖️ Quien más cede es { $names }: ronda su puesto { $rank } de { $total }.
       *[other] ⚖️ Quienes más ceden son { $names }: ronda su puesto { $rank } de { $total }.
    }
group-gives-up-alike = ⚖️ Todos ceden por igual: es el puesto { $rank } para todos.
group-runners-up = Finalistas:
group-ruled-out = Los límites y los «no es para mí» descartan { $count } de { $total }.
group-not-waited-for = Decidido sin esperar a { $names }.
group-unknown = Aún hay pocas respuestas para saber qué prefiere { $names }.
group-rule-short = <i>Gana el mejor puesto medio en las clasificaciones de todos. Estimo los puestos a partir de las respuestas.</i>
group-rule-long = <i>La mitad de la puntuación es cuánto gusta de media, y la otra mitad, cuánto le gusta a quien menos.</i>

## The vote

group-vote = <b>Votación final.</b> Toca tu opción, o cierra la votación para quedarse con la que va delante.
group-votes-cast = Han votado: { $count } de { $total }
group-chosen = 🎉 Decidido: { $title }
group-vote-tied = Hubo empate, así que decidió la clasificación.
group-vote-empty = Nadie votó, así que se mantiene la opción ganadora.

## Members and their limits

group-members =
    <b>Participantes: { $count }</b>
    Al quitar a alguien también cambia el enlace, para que no pueda volver con él.
group-removed = { $actor } ha quitado a { $name }. El enlace anterior ya no funciona.
group-you-removed = <b>{ $group }</b> te ha quitado de su elección en { $name }. Tu clasificación se conserva.
group-renewed = { $actor } ha cambiado el enlace. El anterior ya no funciona.
group-impasse = 🚧 <b>Nada cumple los límites de todos.</b>
group-culprit =
    { $count ->
        [0] • { $name }: «{ $limit }». Es el más estricto, pero no el único que estorba.
       *[other] • { $name }: «{ $limit }». Sin él habría { $count } para elegir.
    }
group-hidden-items = no es para mí
group-set-aside = { $actor } ha dejado de lado «{ $limit }». Ahora solo vale para { $name }.
group-restored = { $actor } ha recuperado los límites de { $name }.

## Toasts and buttons

toast-deciding = Un momento…
toast-already-decided = La opción ganadora ya está publicada.
toast-already-done = Eso ya está hecho.
toast-voted = Tu voto: { $title }
toast-vote-over = Esa votación ha terminado.
toast-join-to-vote = Toca primero Unirme y podrás votar.
toast-not-in-group = Solo pueden hacerlo las personas de este grupo.
toast-no-member = Esa persona ya no participa.
button-join = Unirme
button-yes-join = Sí, unirme
button-try-again = Reintentar
button-leave = Salir
button-leave-group = Salir de { $group }
button-group-top = Ver nuestro top
button-add-to-group = Elegir en grupo
button-group-start = Elegir en grupo
button-members = Participantes
button-decide = Decidir ya
button-close-vote = Cerrar la votación
button-choose-another = Elegir otra opción
button-remove-member = Quitar a { $name }
button-renew-link = Nuevo enlace
button-set-aside = Dejar de lado · { $limit }
button-restore-limits = Recuperar límites · { $name }
