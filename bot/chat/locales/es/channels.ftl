### A Telegram channel as a catalog.

channel-offer = Ya soy administrador de <b>{ $channel }</b>. ¿Lo sigo? Sus anuncios formarán un catálogo en el que tus suscriptores podrán buscar, y les avisaré cuando una publicación nueva les encaje. Nunca publico allí.
button-yes-follow = Sí, síguelo
channel-unknown = Solo puedo seguir un canal en el que sea administrador. Añádeme a sus administradores, sin permisos especiales, y me ofreceré a seguirlo.
channel-protected = No puedo seguir ese canal: su contenido está protegido y las condiciones de Telegram prohíben copiarlo. Desactiva «Restringir guardar contenido» en sus ajustes y vuelve a añadirme o envía /load con su @nombre.
channel-none = Este catálogo no tiene canal. Para añadir uno, hazme su administrador.
channel-followed = Sigo <b>{ $channel }</b>: las publicaciones nuevas y editadas entran en segundos.
channel-exported = Tiene publicaciones anteriores de <b>{ $channel }</b>. Para las nuevas, hazme administrador allí.
channel-expiry = Un anuncio sale al marcarse como vendido, o a los { $days } días de publicarse. Telegram no me avisa de los borrados: quítalos en Publicaciones.
channel-history = Telegram solo me muestra las publicaciones a partir de ahora. Para añadir las anteriores, selecciónalas en el canal y <b>reenvíamelas</b>, hasta 100 cada vez. O exporta el canal como JSON en Telegram Desktop y envíame result.json con el texto <code>/load { $name }</code>.
channel-forwarded = Recibido. Publicaciones que tengo del canal: { $count }. Sus anuncios estarán en el catálogo en unos segundos.
button-days = { $days } días
button-posts = Publicaciones
button-pin = Mensaje para fijar
button-subscribers-only = Solo suscriptores
button-open-to-all = Abrir a todos
is-for-subscribers = Solo los suscriptores del canal pueden abrirlo. Su enlace es { $link }
subscribers-only = Este catálogo es para suscriptores de { $channel }. Suscríbete y vuelve a abrir el enlace.
subscribers-only-group = Este catálogo es para suscriptores de { $channel }, así que solo se abre en un chat privado.
pin-how = 📌 Reenvía el siguiente mensaje a tu canal y fíjalo allí.
pin-post = 🔎 <b>No hace falta revisarlo todo</b>
    Dile a nuestro bot qué buscas y tu presupuesto. Elegirá para ti los mejores anuncios del canal y te avisará cuando encaje uno nuevo.
    { $link }
button-pin-open = Buscar el mío
posts-heading = Publicaciones de <b>{ $channel }</b>. Para buscar una anterior, envíame su enlace.
posts-none = Aún no tengo esas publicaciones de <b>{ $channel }</b>. Puedes reenviarme las anteriores.
fate-listed = ✅ En el catálogo
fate-other = 💬 No es un anuncio
fate-several = ⚠️ Fuera: ofrece varios artículos
fate-sold = 🤝 Vendido
fate-reposted = 🔁 Republicado después
fate-expired = ⌛ Caducado
fate-removed = 🚫 Quitado por ti
fate-waiting = ⏳ Leyéndose
button-post-remove = Quitar #{ $number }
button-post-restore = Incluir #{ $number }
catalog-empty = Ahora mismo no hay nada aquí. Dime tu presupuesto y podré avisarte en cuanto algo encaje.
telegram-silent = Telegram no respondió al preguntar por el canal. Inténtalo de nuevo en un momento.
