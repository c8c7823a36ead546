"""The operations on keys, JWTs, passwords, invitations and sessions."""

from leadline.contracts import credentials as api
from leadline.contracts.access import Caller, Permission, Scope
from leadline.contracts.errors import Forbidden, Unauthenticated
from leadline.contracts.identity import ForUser, NewUser, OfUser, UserChange
from leadline.contracts.wire import Nothing, Page
from leadline.identity import accounts, credentials, jwts, passwords
from leadline.identity.handlers import Identity, subject
from leadline.runtime.handlers import Call, Handlers

handlers = Handlers[Identity]()

_SPENT_INVITATION = "This link was used already, or has expired. Ask an administrator for another."


async def _link(identity: Identity, kind: credentials.Kind, user_id: str, call: Call) -> api.SignInLink:
    call.caller.require(Permission.CREDENTIALS)
    issued = await credentials.issue(call.db, kind, user_id)
    page = api.JOIN_PAGE if kind == "invitation" else "/signin"
    # In the fragment, the token reaches no access log, and no chat app's link preview spends it.
    url = f"{identity.settings.public_url.rstrip('/')}{page}#{issued.token}"
    return api.SignInLink(url=url, expires_at=issued.expires_at)


async def _holder(request: ForUser, scope: Scope, call: Call) -> str:
    """A project that the user cannot see is a slip, which would leave a key that reaches nothing."""
    holder = await accounts.resolve(call.db, await subject(request, call))
    for project_id in scope.projects or ():
        holder.require(Permission.VIEW, project_id)
    return holder.user_id


@handlers.of(api.AUTHENTICATE)
async def authenticate(identity: Identity, request: api.Credential, call: Call) -> Caller:
    if jwts.is_one(request.token):
        return await identity.jwts.authenticate(call.db, request.token)
    return await credentials.authenticate(call.db, request.token)


@handlers.of(api.RESOLVE_KEY)
async def resolve_key(_: Identity, request: api.OfApiKey, call: Call) -> Caller:
    return await credentials.resolve_key(call.db, request.key_id)


@handlers.of(api.CREATE_API_KEY)
async def create_api_key(_: Identity, request: api.NewApiKey, call: Call) -> api.IssuedApiKey:
    return await credentials.issue_key(call.db, await _holder(request, request, call), request)


@handlers.of(api.LIST_API_KEYS)
async def list_api_keys(_: Identity, request: ForUser, call: Call) -> Page[api.ApiKey]:
    return Page(items=await credentials.list_keys(call.db, await subject(request, call)))


@handlers.of(api.REVOKE_API_KEY)
async def revoke_api_key(_: Identity, request: api.OfApiKey, call: Call) -> Nothing:
    await credentials.revoke_key(call.db, request.key_id, call.caller)
    return Nothing()


@handlers.of(api.CREATE_JWT)
async def create_jwt(identity: Identity, request: api.NewJwt, call: Call) -> api.Token:
    return identity.jwts.issue(await _holder(request, request, call), request)


@handlers.of(api.REVOKE_JWT)
async def revoke_jwt(identity: Identity, request: api.Credential, call: Call) -> Nothing:
    await identity.jwts.revoke(call.db, request.token)
    return Nothing()


@handlers.of(api.REVOKE_CREDENTIALS)
async def revoke_credentials(_: Identity, request: ForUser, call: Call) -> Nothing:
    await credentials.revoke_all(call.db, await subject(request, call))
    return Nothing()


@handlers.of(api.CREATE_SIGN_IN_LINK)
async def create_sign_in_link(identity: Identity, request: ForUser, call: Call) -> api.SignInLink:
    return await _link(identity, "link", await subject(request, call), call)


@handlers.of(api.SIGN_IN)
async def sign_in(_: Identity, request: api.Credential, call: Call) -> api.Token:
    user_id = await credentials.spend(call.db, "link", request.token)
    if user_id is None:
        raise Unauthenticated("This sign-in link was used already, or has expired. `leadline login` makes another.")
    return await credentials.issue(call.db, "session", user_id)


@handlers.of(api.SIGN_OUT)
async def sign_out(_: Identity, request: api.Credential, call: Call) -> Nothing:
    await credentials.spend(call.db, "session", request.token)
    return Nothing()


@handlers.of(api.SIGN_IN_WITH_PASSWORD)
async def sign_in_with_password(identity: Identity, request: api.Login, call: Call) -> api.Token:
    if proven := await passwords.check(identity.pool, request.user_id, request.password, request.address):
        async with identity.pool.acquire() as db, db.transaction():
            # It may have been reset while it was being checked.
            if await passwords.stored_for(db, request.user_id, lock=True) == proven:
                return await credentials.issue(db, "session", request.user_id)
    raise Unauthenticated("The user name or the password is wrong.")


@handlers.of(api.CHANGE_PASSWORD)
async def change_password(identity: Identity, request: api.PasswordChange, call: Call) -> Nothing:
    user_id, current = call.caller.user_id, request.current_password
    proven = await passwords.check(identity.pool, user_id, current) if current else None
    hashed = await passwords.hash_of(request.new_password)
    async with identity.pool.acquire() as db, db.transaction():
        if await passwords.stored_for(db, user_id, lock=True) != proven:
            raise Forbidden("The current password is wrong. If you have lost it, an administrator can reset it.")
        await passwords.replace(db, user_id, hashed)
    return Nothing()


@handlers.of(api.INVITE_USER)
async def invite_user(identity: Identity, request: NewUser, call: Call) -> api.SignInLink:
    await accounts.create_user(call.db, request, is_invited=True)
    return await _link(identity, "invitation", request.user_id, call)


@handlers.of(api.RESET_PASSWORD)
async def reset_password(identity: Identity, request: OfUser, call: Call) -> api.SignInLink:
    await accounts.find(call.db, request.user_id)
    await passwords.replace(call.db, request.user_id, None)
    return await _link(identity, "invitation", request.user_id, call)


@handlers.of(api.READ_INVITATION)
async def read_invitation(_: Identity, request: api.Credential, call: Call) -> api.Invitee:
    if (invitee := await credentials.invitee_of(call.db, request.token)) is None:
        raise Unauthenticated(_SPENT_INVITATION)
    return invitee


@handlers.of(api.ACCEPT_INVITATION)
async def accept_invitation(_: Identity, request: api.Acceptance, call: Call) -> api.Token:
    if (user_id := await credentials.spend(call.db, "invitation", request.token)) is None:
        raise Unauthenticated(_SPENT_INVITATION)
    await passwords.replace(call.db, user_id, await passwords.hash_of(request.password))
    await accounts.update_user(call.db, UserChange(user_id=user_id, name=request.name))
    return await credentials.issue(call.db, "session", user_id)
