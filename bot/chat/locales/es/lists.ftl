### Own lists.

menu-list = Listas propias
menu-add = Añadir a la lista
menu-remove = Quitar de la lista
menu-group-list = Elegir de nuestra lista
menu-group-add = Añadir a nuestra lista
menu-group-remove = Quitar de nuestra lista
list-how = Para elegir de tu propia lista, envía su nombre y una opción por línea, todo en un mensaje:
    
    <code>/list{ $at } Noche de cine
    Alien
    Casablanca
    Volver</code>
    
    O envía un archivo de texto o una hoja de cálculo con esa primera línea como pie.
list-quotas = Hasta { $lists } listas de { $items } opciones. Un archivo puede tener { $columns } columnas y { $kilobytes } KB.
list-offer = Aquí no hay ningún catálogo, pero puedes elegir de una lista propia.
list-yours = O abre una de estas:
list-unknown = Aún no hay ninguna lista «{ $name }» aquí.
list-made = ✅ La lista está preparada.
list-shared = Esta lista ya se comparte con el grupo.
list-heading = <b>{ $name }</b>, { $count ->
        [one] { $count } opción
       *[other] { $count } opciones
    }
list-private = Solo pueden abrirla tú y los grupos con los que la compartas.
list-group-edits = Cualquiera del grupo puede enviar <code>/add{ $at } NOMBRE</code> o <code>/remove{ $at } NOMBRE</code>.
list-add = ¿Qué añado a <b>{ $name }</b>? Envía una opción por línea.
list-add-here = Para añadir a <b>{ $name }</b>, envía <code>/add{ $at }</code> y una opción por línea, en un solo mensaje.
list-remove = Toca lo que quieras quitar de <b>{ $name }</b>.
list-no-item = «{ $name }» no está en la lista, así que no he quitado nada.
list-which-item = Varias opciones coinciden con «{ $name }», así que no he quitado nada.
list-added = Añadido: { $names }
list-removed = Quitado: { $names }
list-changed-by = Cambio de { $name }.
list-answers-stay = Todas las respuestas siguen contando.
list-answer-more = Quienes ya habían terminado reciben unas preguntas más en privado antes de que el grupo decida.
list-your-turn = El grupo espera unas respuestas más antes de decidir.
list-owner-only = Solo puede hacerlo quien creó la lista.
list-unshare-ask = ¿Dejar de compartir <b>{ $name }</b> con <b>{ $group }</b>? Sus miembros ya no podrán abrirla.
list-unshared = <b>{ $name }</b> ya no se comparte con <b>{ $group }</b>.
list-delete-ask = ¿Borrar <b>{ $name }</b> con todas las respuestas sobre ella? No se puede deshacer.
list-deleted = <b>{ $name }</b> se ha borrado.
list-withdrawn = Quien creó <b>{ $name }</b> la ha retirado de este grupo.
list-gone-hint = Si era la lista de alguien, la ha borrado o ha dejado de compartirla, o tú o yo ya no estamos en su grupo.

## Refusals

list-refused-closed = En este bot solo pueden crear listas quienes lo administran. Puedes usar una que compartan con tu grupo.
list-refused-anonymous = Una lista necesita dueño. Envíalo con tu nombre, no de forma anónima.
list-refused-name = Pon el nombre de la lista justo después de /list, con { $most } caracteres como mucho, y las opciones en las líneas siguientes.
list-refused-both = Eso es un archivo y opciones escritas a la vez. Envía solo una cosa.
list-refused-empty = No he encontrado ninguna opción. Envía una por línea.
list-refused-many = Ya tienes { $most } listas, que es el límite. Borra una antes.
list-refused-long = Una lista admite { $most } opciones como mucho. No se ha cambiado nada.
list-refused-wide = Una lista admite { $most } columnas como mucho. No se ha cambiado nada.
list-refused-large = Es demasiado grande: una lista admite { $most } KB como mucho. No se ha cambiado nada.
list-refused-wordy = «{ $start }…» pasa de { $most } caracteres. Pon una opción por línea. No se ha cambiado nada.
list-refused-often = Has hecho { $most } cambios en listas en una hora, que es el límite. Inténtalo más tarde.
list-refused-file = No puedo leer ese archivo como lista. Envía texto, CSV o una hoja de cálculo. { $cause }
list-refused-busy = Hay demasiados archivos en espera. Envía el tuyo dentro de un minuto o escribe las opciones.
list-refused-known = Eso ya está en la lista.
list-refused-last = Una lista necesita al menos una opción. Quien la creó puede borrarla.
list-refused-moved = Ese cambio ya no se puede deshacer.
list-refused-gone = Esa lista ya no está disponible: quien la creó la ha borrado o ha dejado de compartirla, o tú o yo ya no estamos en su grupo.
list-refused-unconfirmed = No he podido comprobar con Telegram que estás en el grupo de la lista. Inténtalo de nuevo en un momento.
list-refused-owner = { list-owner-only }
list-refused-which = ¿Qué lista? Ábrela primero.
list-refused-none = Eso es para listas propias, y aquí aún no hay ninguna.

## Buttons

button-list-rank = Ordénala para mí
button-list-add = Añadir
button-list-remove = Quitar
button-list-show = Ver la lista
button-list-undo = Deshacer
button-list-unshare = Dejar de compartir con { $group }
button-list-yes-unshare = Sí, dejar de compartir
button-list-delete = Borrar la lista
button-list-yes-delete = Sí, borrar
