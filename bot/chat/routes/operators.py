"""What only operators can do."""

from bot.chat.buttons import Act
from bot.chat.handlers.operators import channels, columns, front, loading, managing, sources
from bot.chat.routes.route import Needs, Route, Who

# fmt: off
ROUTES = (
    Route("load",     None,              Who.OPERATOR, Needs.NOTHING, loading.load),
    Route(None,       Act.FOLLOW,        Who.OPERATOR, Needs.NOTHING, channels.accept_offer),
    Route(None,       Act.EXPIRY,        Who.OPERATOR, Needs.CATALOG, channels.set_expiry),
    Route(None,       Act.SUBSCRIBERS,   Who.OPERATOR, Needs.CATALOG, channels.restrict),
    Route(None,       Act.PIN,           Who.OPERATOR, Needs.CATALOG, channels.show_pin),
    Route("posts",    Act.POSTS,         Who.OPERATOR, Needs.CATALOG, channels.list_posts),
    Route(None,       Act.JUDGE_POST,    Who.OPERATOR, Needs.CATALOG, channels.judge),
    Route("manage",   Act.MANAGE,        Who.OPERATOR, Needs.CATALOG, managing.overview),
    Route("stats",    Act.STATS,         Who.OPERATOR, Needs.CATALOG, front.stats),
    Route(None,       Act.LISTING,       Who.OPERATOR, Needs.CATALOG, managing.set_listed),
    Route(None,       Act.SCHEDULE,      Who.OPERATOR, Needs.CATALOG, sources.set_schedule),
    Route(None,       Act.ACCEPT,        Who.OPERATOR, Needs.CATALOG, sources.decide),
    Route(None,       Act.DISMISS,       Who.OPERATOR, Needs.CATALOG, sources.dismiss),
    Route("rollback", Act.ROLLBACK,      Who.OPERATOR, Needs.CATALOG, managing.roll_back),
    Route("drop",     Act.DROP,          Who.OPERATOR, Needs.CATALOG, managing.drop),
    Route("columns",  Act.COLUMNS,       Who.OPERATOR, Needs.CATALOG, columns.list_columns),
    Route(None,       Act.COLUMN,        Who.OPERATOR, Needs.CATALOG, columns.show_column),
    Route(None,       Act.FIX,           Who.OPERATOR, Needs.CATALOG, columns.fix),
    Route(None,       Act.PROMPT,        Who.OPERATOR, Needs.CATALOG, columns.prompt),
    Route(None,       Act.TUNE,          Who.OPERATOR, Needs.CATALOG, columns.tune),
    Route(None,       Act.TAKE_PROPOSAL, Who.OPERATOR, Needs.CATALOG, columns.take_proposal),
    Route(None,       Act.SOURCE,        Who.OPERATOR, Needs.CATALOG, sources.show),
    Route(None,       Act.REMOVE_SOURCE, Who.OPERATOR, Needs.CATALOG, sources.remove),
    Route(None,       Act.UNDO_SOURCE,   Who.OPERATOR, Needs.CATALOG, sources.roll_back),
    Route(None,       Act.MATCH,         Who.OPERATOR, Needs.CATALOG, sources.match),
    Route(None,       Act.AUDIENCE,      Who.OPERATOR, Needs.CATALOG, managing.show_audience),
    Route("front",    Act.FRONT,         Who.OPERATOR, Needs.CATALOG, front.show),
    Route(None,       Act.FRONT_PROMPT,  Who.OPERATOR, Needs.CATALOG, front.ask_for_text),
    Route(None,       None,              Who.OPERATOR, Needs.CATALOG, front.typed, front.PROMPT),
    Route(None,       Act.FRONT_SPEAK,   Who.OPERATOR, Needs.CATALOG, front.set_language),
    Route(None,       Act.FRONT_ASKING,  Who.OPERATOR, Needs.CATALOG, front.take_questions),
)
# fmt: on
