"""Choosing together."""

from bot.chat.buttons import Act
from bot.chat.handlers.groups import board, deciding, joining, members
from bot.chat.routes.route import Needs, Route, Who

# fmt: off
ROUTES = (
    Route(None,       Act.JOIN,          Who.PERSON,   Needs.NOTHING, joining.join),
    Route("leave",    Act.LEAVE,         Who.ANYONE,   Needs.NOTHING, joining.leave),
    Route(None,       Act.BOARD,         Who.GROUP,    Needs.VISIT,   board.show_board),
    Route(None,       Act.DECIDE,        Who.GROUP,    Needs.VISIT,   deciding.decide),
    Route(None,       Act.VOTE,          Who.GROUP,    Needs.VISIT,   deciding.vote),
    Route(None,       Act.CLOSE_VOTE,    Who.GROUP,    Needs.VISIT,   deciding.close_vote),
    Route(None,       Act.AGAIN,         Who.GROUP,    Needs.VISIT,   deciding.choose_another),
    Route(None,       Act.SEARCH_ON,     Who.GROUP,    Needs.VISIT,   deciding.keep_searching),
    Route(None,       Act.MEMBERS,       Who.GROUP,    Needs.VISIT,   members.list_members),
    Route(None,       Act.REMOVE,        Who.GROUP,    Needs.VISIT,   members.remove),
    Route(None,       Act.RENEW,         Who.GROUP,    Needs.VISIT,   members.renew_link),
    Route(None,       Act.SET_ASIDE,     Who.GROUP,    Needs.VISIT,   members.set_aside),
)
# fmt: on
