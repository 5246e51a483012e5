gc_library(gc_store LIBS gc_database gc_names gc_proto gc_rank gc_likeness gc_files PACKAGES libsodium libzstd jansson)

file(GLOB migrations CONFIGURE_DEPENDS migrations/*.sql)
gc_embed(gc_store store_migrations ${migrations})
file(GLOB postgres_migrations CONFIGURE_DEPENDS postgres/*.sql)
gc_embed(gc_store store_postgres_migrations ${postgres_migrations})
